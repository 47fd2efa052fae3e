/** A pool's last minute, and what can be told from its counts alone. */
package dev.pooltune.core.history;
