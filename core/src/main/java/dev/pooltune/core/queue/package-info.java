/**
 * The fast, resizable task queue; {@link dev.pooltune.core.queue.TaskQueue} is its only public
 * class.
 */
@NullMarked
package dev.pooltune.core.queue;

import org.jspecify.annotations.NullMarked;
