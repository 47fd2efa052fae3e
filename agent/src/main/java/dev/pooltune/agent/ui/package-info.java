/**
 * The "Thread pools" tab of JConsole. Never loaded in the host. Only {@code Poller} leaves the
 * event thread, and only it talks to the JVM.
 */
package dev.pooltune.agent.ui;
