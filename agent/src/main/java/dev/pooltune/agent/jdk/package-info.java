/** Rewrites the JDK's pool and queue classes, and connects their objects to our engine. */
package dev.pooltune.agent.jdk;
