/** The executor: run state, workers, dispatch and shutdown. It knows nothing of JMX. */
package dev.pooltune.core.engine;
