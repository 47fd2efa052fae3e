package dev.pooltune.it.incidents;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** None of the scenario's pools may get a finding. */
@Retention(RetentionPolicy.RUNTIME)
@interface Healthy {}
