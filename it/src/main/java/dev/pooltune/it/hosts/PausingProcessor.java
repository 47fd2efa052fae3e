package dev.pooltune.it.hosts;

import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/** Holds a build's thread in the middle of a compilation, while a test looks at the build. */
@SupportedAnnotationTypes("*")
public final class PausingProcessor extends AbstractProcessor {
  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latest();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    if (round.processingOver()) {
      System.out.println(Probe.engine());
      Probe.awaitEndOfInput();
    }
    return false;
  }
}
