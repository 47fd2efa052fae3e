package jdk.internal.vm.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** A stand-in, like {@link DontInline}. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Hidden {}
