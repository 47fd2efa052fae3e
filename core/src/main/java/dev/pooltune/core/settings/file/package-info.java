/** The settings file: reading it, watching it, matching its lines to pools and writing it. */
package dev.pooltune.core.settings.file;
