/** Samples workers' stacks within one budget, and says what they wait for and in which task. */
package dev.pooltune.core.profile;
