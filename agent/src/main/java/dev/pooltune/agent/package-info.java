/** The agent: its entry points, and the steps that install it. */
package dev.pooltune.agent;
