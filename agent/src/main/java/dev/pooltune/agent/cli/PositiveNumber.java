package dev.pooltune.agent.cli;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a count, or a time in whole seconds. */
final class PositiveNumber implements ITypeConverter<Integer> {
  @Override
  public Integer convert(String text) {
    if (!text.matches("[1-9]\\d{0,5}")) {
      throw new TypeConversionException("'" + text + "' is not a whole number from 1 to 999999.");
    }
    return Integer.valueOf(text);
  }
}
