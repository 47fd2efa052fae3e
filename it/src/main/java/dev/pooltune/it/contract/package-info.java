/**
 * Programs that show whether a pool keeps the JDK's contract. They run on Java 8 and later, and
 * most print a transcript that must be the same with and without the agent.
 */
package dev.pooltune.it.contract;
