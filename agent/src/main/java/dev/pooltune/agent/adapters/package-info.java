/**
 * Manages the pools that keep their own engines: Tomcat's, Jetty's, JBoss's and fork/join pools.
 * Nothing here is null unless it is marked {@code @Nullable}.
 */
package dev.pooltune.agent.adapters;
