/** The command line, {@code java -jar pooltune-agent.jar COMMAND}. Never loaded in the host. */
package dev.pooltune.agent.cli;
