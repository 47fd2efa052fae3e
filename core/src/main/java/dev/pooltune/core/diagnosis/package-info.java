/**
 * Says what is wrong with a pool, why, and what would help. Each {@code Rule} finds one thing in a
 * pool's readings, and every sentence is a {@code Phrase}.
 */
package dev.pooltune.core.diagnosis;
