/**
 * A catalogue of what goes wrong with thread pools, and of healthy pools that look much the same.
 *
 * <p>A scenario is a static method that takes a {@link dev.pooltune.it.incidents.Stage}, and whose
 * annotation says what pooltune must make of it. Its pool has the method's name, and the incident
 * has begun when the method returns. Each class of scenarios runs in a JVM of its own; keep it to
 * ten troubled pools, since they share that JVM's budget for stacks.
 */
package dev.pooltune.it.incidents;
