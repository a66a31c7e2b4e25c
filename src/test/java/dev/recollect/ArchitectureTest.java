package dev.recollect;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.AccessTarget;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.recollect.base.util.Json;
import dev.recollect.feature.operation.OperationContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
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
  void featuresFormNoCycle() {
    slices().matching(ROOT + ".feature.(*)..").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void noClassNameOccursTwice() {
    assertThat(
            MAIN.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  /**
   * Whatever reads or changes data must be given an open store, a caller or their surroundings, so
   * a frontend may call nothing that takes or returns one.
   */
  @Test
  void frontendsReachDataOnlyThroughOperations() {
    Set<String> keys =
        Set.of(
            "Storage",
            "Archive",
            "Index",
            "Store",
            "StoreAccess",
            "Services",
            "ServiceLocator",
            "OperationContext",
            "Registry",
            "Tokens",
            "Caller",
            "Settings",
            "Environment");
    // The path itself, and what hosts a frontend or logs its use and its failures.
    String allowed =
        "(OperationRunner|Caller|ClientCall|ServerConfig)\\..*|TeamServer.caller|Logs.unexpected|HookErrors.add|Telemetry.of";
    noClasses()
        .that()
        .resideInAnyPackage(ROOT + ".frontend..", ROOT + ".compat..tool")
        .should()
        .accessTargetWhere(
            DescribedPredicate.describe(
                "data is reached",
                access ->
                    access.getTarget() instanceof AccessTarget.CodeUnitAccessTarget target
                        && target
                            .getOwner()
                            .getPackageName()
                            .matches(
                                ROOT
                                    + ".(feature.*|host.*|compat(?!.*tool).*|component.(archive|index|embed|git).*)")
                        && !(target.getOwner().getSimpleName() + "." + target.getName())
                            .matches(allowed)
                        && Stream.concat(
                                Stream.of(target.getOwner(), target.getRawReturnType()),
                                target.getRawParameterTypes().stream())
                            .map(JavaClass::getSimpleName)
                            .anyMatch(keys::contains)))
        .check(MAIN);
  }

  @Test
  void onlyTheRunnerRunsAnOperation() {
    noClasses()
        .that()
        .doNotHaveSimpleName("OperationRunner")
        .should()
        .accessTargetWhere(
            DescribedPredicate.describe(
                "a context is made",
                access ->
                    access.getTargetOwner().isEquivalentTo(OperationContext.class)
                        && access.getName().equals("<init>")))
        .check(MAIN);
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

  @Test
  void onlyOnePackageStartsThreads() {
    noClasses()
        .that()
        .resideOutsideOfPackages(ROOT + ".base.concurrent", ROOT + ".frontend.client")
        .should()
        .accessTargetWhere(
            reaches(
                "java.lang.Thread.(<init>|of.*|start.*)",
                "java.util.Timer.*",
                "java.util.concurrent.(Executors|\\w*ThreadPoolExecutor|ForkJoin\\w+)\\..*",
                "java.util.concurrent.CompletableFuture.(\\w+Async|delayedExecutor)",
                "java.util..*\\.parallel\\w*"))
        .because("a failure on a thread that Background does not own would never reach `doctor`")
        .check(MAIN);
  }

  @Test
  void everyWholeReadIsBounded() {
    noClasses()
        .that()
        .doNotHaveSimpleName("BoundedReads")
        .should()
        .accessTargetWhere(
            reaches(
                ".*\\.(readAllBytes|readAllLines|readAllAsString)",
                "java.nio.file.Files.(readString|lines)",
                "java.io.BufferedReader.(readLine|lines)",
                "java.net.http.HttpResponse.BodyHandlers.of(String|ByteArray|Lines)"))
        .because("whoever writes a file or a reply could otherwise fill the heap")
        .check(MAIN);
  }

  /** Calls and method references, by patterns over the class's and the member's name. */
  private static DescribedPredicate<JavaAccess<?>> reaches(String... patterns) {
    String any = String.join("|", patterns);
    return DescribedPredicate.describe(
        any, access -> (access.getTargetOwner().getName() + "." + access.getName()).matches(any));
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
