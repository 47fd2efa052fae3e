package jdk.internal.vm.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Stands in for the JDK's annotation, so that the bridge compiles. The JVM knows it by name, and
 * heeds it only in the JDK's own class loader. The build leaves it out of the jar.
 */
@Retention(RetentionPolicy.RUNTIME)
public @interface DontInline {}
