package dev.recollect.host.daemon;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The system calls that Java has no API for. Where one is missing, it is skipped. */
final class Posix {
  private static final Logger LOG = Logger.getLogger(Posix.class.getName());
  private static final int GROUP_AND_OTHERS = 0b000_111_111;

  private Posix() {}

  /** Leaves the client's session, or its Ctrl-C would kill everyone's daemon. */
  static void detach() {
    call("setsid", FunctionDescriptor.ofVoid());
  }

  /** Makes every file private, including those that libraries create. */
  static void createPrivateFiles() {
    call("umask", FunctionDescriptor.ofVoid(ValueLayout.JAVA_INT), GROUP_AND_OTHERS);
  }

  /** glibc keeps freed memory for itself until asked; other C libraries have no such call. */
  static void trimNativeHeap() {
    if (Linker.nativeLinker().defaultLookup().find("malloc_trim").isPresent()) {
      call("malloc_trim", FunctionDescriptor.ofVoid(ValueLayout.JAVA_LONG), 0L);
    }
  }

  private static void call(String name, FunctionDescriptor signature, Object... arguments) {
    try {
      Linker linker = Linker.nativeLinker();
      linker
          .downcallHandle(linker.defaultLookup().findOrThrow(name), signature)
          .invokeWithArguments(arguments);
    } catch (Throwable e) {
      LOG.log(Level.WARNING, name + " is not available", e);
    }
  }
}
