/** Programs that do the unusual things that real hosts do to pools and to the JVM. */
package dev.pooltune.it.hazards;
