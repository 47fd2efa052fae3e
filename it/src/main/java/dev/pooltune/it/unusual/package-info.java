/** Pools that the application has bent to its needs, and what their MBeans say and allow. */
package dev.pooltune.it.unusual;
