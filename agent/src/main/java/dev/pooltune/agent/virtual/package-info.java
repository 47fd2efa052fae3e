/** Virtual threads: a pool for each source of them, and one for their carriers. */
package dev.pooltune.agent.virtual;
