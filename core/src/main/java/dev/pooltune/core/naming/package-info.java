/** Gives each pool a name that an operator recognises, and that is the same on each run. */
package dev.pooltune.core.naming;
