/** The view of a {@code ThreadPoolExecutor}, on our engine or the JDK's. */
package dev.pooltune.core.executor;
