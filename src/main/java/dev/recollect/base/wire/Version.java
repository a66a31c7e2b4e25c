package dev.recollect.base.wire;

import static java.util.Objects.requireNonNullElse;

/** The release that this build belongs to. */
public final class Version {
  private Version() {}

  /** From the jar's manifest; classes outside a jar have none. */
  public static String number() {
    return requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "unreleased");
  }
}
