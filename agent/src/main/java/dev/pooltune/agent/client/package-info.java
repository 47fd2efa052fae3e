/**
 * What the command line and the JConsole tab share: reaching a JVM, reading its pools over plain
 * JMX, and wording the values. It holds no tuning rule and is never loaded in the host.
 */
package dev.pooltune.agent.client;
