/** Patches classes and reaches their members. It knows no pool. */
package dev.pooltune.agent.bytecode;
