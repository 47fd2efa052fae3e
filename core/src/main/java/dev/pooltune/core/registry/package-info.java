/** The live pools, and the tick that serves them. */
package dev.pooltune.core.registry;
