/** A pool's last minute, what can be told from its counts alone, and its last day in outline. */
package dev.pooltune.core.history;
