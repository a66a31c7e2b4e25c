package dev.recollect.testing;

import dev.recollect.frontend.client.Client;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A copy of the launcher and its scripts whose builds are {@link ToyApplication}. A small script
 * stands in for Maven, so that a build takes no time and can be counted or made to fail.
 */
public final class ToyCheckout {
  private static final String MAVEN =
      """
      #!/bin/sh
      echo run >>maven-runs
      if grep -q broken src/main/Source.java; then echo '[ERROR] Source.java is broken'; exit 1; fi
      for arg; do case $arg in -Dbuild.folder=*) folder=${arg#*=} ;; esac; done
      mkdir -p "$folder/lib" && cp jars/*.jar "$folder"
      """;

  private final Path root;

  public ToyCheckout(Path scratch) throws IOException {
    root = Files.createDirectories(scratch.resolve("a checkout é")).toRealPath();
    for (String folder : List.of("scripts", "src/main", "jars", "bin")) {
      Files.createDirectories(root.resolve(folder));
    }
    for (String file :
        List.of(
            "recollect",
            "scripts/jdk.sh",
            "scripts/build",
            "scripts/activate",
            "scripts/train-client")) {
      Files.copy(Path.of(file), root.resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
    }
    Files.writeString(root.resolve("pom.xml"), "");
    edit("first");
    Files.setPosixFilePermissions(
        Files.writeString(root.resolve("bin/mvn"), MAVEN),
        PosixFilePermissions.fromString("rwx------"));
    writeApplicationJar();
    writeClientJar();
  }

  public Path launcher() {
    return root.resolve("recollect");
  }

  public Path builds() {
    return root.resolve("target/builds");
  }

  public Product product(Path scratch) {
    return product(scratch, launcher());
  }

  public Product product(Path scratch, Path launcher) {
    return new Product(scratch, launcher)
        .set("PATH", root.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
  }

  /** Changes the one source file. The word "broken" makes the build fail. */
  public void edit(String source) throws IOException {
    Files.writeString(root.resolve("src/main/Source.java"), source);
  }

  public int mavenRuns() throws IOException {
    Path runs = root.resolve("maven-runs");
    return Files.exists(runs) ? Files.readAllLines(runs).size() : 0;
  }

  private void writeApplicationJar() throws IOException {
    var manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.put(Attributes.Name.MAIN_CLASS, ToyApplication.class.getName());
    attributes.put(
        Attributes.Name.CLASS_PATH,
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> Path.of(entry).toUri().toString())
            .collect(Collectors.joining(" ")));
    new JarOutputStream(Files.newOutputStream(root.resolve("jars/recollect.jar")), manifest)
        .close();
  }

  private void writeClientJar() throws IOException {
    Path classes =
        Product.unchecked(
            () ->
                Path.of(Client.class.getProtectionDomain().getCodeSource().getLocation().toURI()));
    try (var jar =
            new JarOutputStream(Files.newOutputStream(root.resolve("jars/recollect-client.jar")));
        Stream<Path> client = Files.list(classes.resolve("dev/recollect/frontend/client"));
        Stream<Path> wire = Files.list(classes.resolve("dev/recollect/base/wire"))) {
      for (Path file : Stream.concat(client, wire).toList()) {
        jar.putNextEntry(new JarEntry(classes.relativize(file).toString()));
        Files.copy(file, jar);
      }
    }
  }
}
