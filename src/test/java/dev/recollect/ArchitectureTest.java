package dev.recollect;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.recollect.base.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class ArchitectureTest {
  /** From the bottom up. A package may use its own layer and those before it. */
  private static final List<String> LAYERS =
      List.of("base", "component", "feature", "host", "frontend compat");

  private static final String ROOT = "dev.recollect";

  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .importUrl(Json.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void everyPackageHasALayer() {
    classes()
        .that()
        .resideOutsideOfPackage(ROOT)
        .should()
        .resideInAnyPackage(packages(LAYERS))
        .check(MAIN);
  }

  @Test
  void dependenciesPointDown() {
    for (int above = 1; above < LAYERS.size(); above++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(LAYERS.subList(0, above)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(LAYERS.subList(above, LAYERS.size())))
          .check(MAIN);
    }
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void thinClientUsesTheJdkAlone() {
    classes()
        .that()
        .resideInAnyPackage(ROOT + ".frontend.client", ROOT + ".base.wire")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            ROOT + ".frontend.client", ROOT + ".base.wire", "java..", "org.jspecify..")
        .check(MAIN);
  }

  @Test
  void onlyTheClientReadsItsProcessEnvironment() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + ".frontend.client")
        .should()
        .callMethod(System.class, "getenv")
        .orShould()
        .callMethod(System.class, "getenv", String.class)
        .because("a daemon serves many clients, each with its own Environment")
        .check(MAIN);
  }

  /** ArchUnit does not see string constants, so this reads the sources. */
  @Test
  void onlyOnePlaceAsksForTheAccountsHome() throws IOException {
    List<String> readers = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (Files.readString(file).contains("\"user.home\"")) {
          readers.add(file.getFileName().toString());
        }
      }
    }
    assertThat(readers).containsExactly("Locations.java");
  }

  private static String[] packages(List<String> layers) {
    return layers.stream()
        .flatMap(layer -> Stream.of(layer.split(" ")))
        .map(name -> ROOT + "." + name + "..")
        .toArray(String[]::new);
  }
}
