/** The values of a pool that can be tuned, and how people write them. */
package dev.pooltune.core.settings;
