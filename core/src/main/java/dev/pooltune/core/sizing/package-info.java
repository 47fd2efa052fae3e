/** What more or fewer threads would buy a pool, from its load, its profile and earlier resizes. */
package dev.pooltune.core.sizing;
