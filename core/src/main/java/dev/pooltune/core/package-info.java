/** The library's face: a thread pool that can be tuned over JMX without the agent. */
package dev.pooltune.core;
