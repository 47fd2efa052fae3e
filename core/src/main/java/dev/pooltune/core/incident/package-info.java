/**
 * What is remembered for later: incidents, series and changes, within one bound, and their lines in
 * the log and events in Flight Recorder. It keeps only text and numbers.
 *
 * <p>Times are kept by {@link System#nanoTime}, and dated by the wall clock as they are read. So a
 * jump of that clock changes no length and no order.
 */
package dev.pooltune.core.incident;
