package dev.recollect.component.embed;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import dev.recollect.base.config.NativeLibraries;
import dev.recollect.base.error.RecollectException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads the native libraries from the cache, once in a process, with their telemetry off. */
final class NativeRuntimes {
  private static boolean tokenizersLoaded;
  private static @Nullable OrtEnvironment onnx;

  private NativeRuntimes() {}

  /**
   * DJL's own loader probes for CUDA and unpacks into the user's home, and its tokenizer class
   * calls a cloud metadata address. We use its bare bindings, which do neither, and opt out all the
   * same.
   */
  static synchronized void loadTokenizers(Path cache) {
    if (tokenizersLoaded) {
      return;
    }
    System.setProperty("ai.djl.offline", "true");
    System.setProperty("OPT_OUT_TRACKING", "true");
    String resource =
        "native/lib/%s/cpu/%s".formatted(platform("x86_64"), System.mapLibraryName("tokenizers"));
    try {
      System.load(
          NativeLibraries.unpack(cache, "tokenizers", List.of(resource))
              .resolve(resource)
              .toString());
    } catch (IOException | LinkageError e) {
      throw missing("the tokenizer", cache, e);
    }
    tokenizersLoaded = true;
  }

  static synchronized OrtEnvironment onnx(Path cache) throws OrtException {
    if (onnx == null) {
      String folder = "ai/onnxruntime/native/" + platform("x64") + "/";
      List<String> resources =
          Stream.of("onnxruntime", "onnxruntime4j_jni")
              .map(name -> folder + System.mapLibraryName(name))
              .toList();
      try {
        Path unpacked = NativeLibraries.unpack(cache, "onnxruntime", resources);
        System.setProperty("onnxruntime.native.path", unpacked.resolve(folder).toString());
        // Its errors reach us as exceptions; its log would reach the user's terminal.
        onnx = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
      } catch (IOException | LinkageError e) {
        throw missing("ONNX Runtime", cache, e);
      }
      onnx.setTelemetry(false);
    }
    return onnx;
  }

  private static String platform(String intel) {
    return NativeLibraries.bySystem("linux", "osx", "win")
        + "-"
        + (NativeLibraries.isArm() ? "aarch64" : intel);
  }

  static RecollectException missing(String what, Path cache, Throwable cause) {
    String reason = String.valueOf(cause.getMessage());
    String advice =
        reason.contains("GLIBC") || reason.contains("ld-linux")
            ? "It needs a Linux with glibc 2.34 or later; use one"
            : reason.contains("newer than running OS") || reason.contains("Symbol not found")
                ? "It needs macOS 13.4 or later; update"
                : "Check that programs may be written and run there";
    return new RecollectException(
        "Cannot load the native library of %s from %s: %s. %s, or set RECOLLECT_MODEL=none to search by words alone."
            .formatted(what, cache, reason, advice),
        cause);
  }
}
