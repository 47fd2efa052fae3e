/** One view of a pool, whatever runs it, and the rules for changing its settings. */
package dev.pooltune.core.manage;
