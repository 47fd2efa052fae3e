/** The MBeans. They take, return and throw JDK types only, and hold no tuning rule. */
package dev.pooltune.core.jmx;
