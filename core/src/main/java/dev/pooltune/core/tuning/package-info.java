/** The layers of settings over one pool, the safety rules, and the history of changes. */
package dev.pooltune.core.tuning;
