/**
 * The fast, resizable task queue; {@link dev.pooltune.core.queue.TaskQueue} is its only public
 * class.
 */
package dev.pooltune.core.queue;
