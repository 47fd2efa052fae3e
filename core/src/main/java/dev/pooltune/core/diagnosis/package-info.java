/**
 * Watches a pool once a second, says what is wrong with it and how large it should be. Nothing here
 * is null unless it is marked {@code @Nullable}.
 */
package dev.pooltune.core.diagnosis;
