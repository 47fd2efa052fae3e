/** What every package may need: the log, globs, safe host text, and the running JDK. */
package dev.pooltune.core.support;
