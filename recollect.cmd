@echo off
rem Starts Recollect's thin client on Windows. See docs/guide/install.md for how the build is made.
setlocal
set "builds=%~dp0builds"
if not exist "%builds%\current" set "builds=%~dp0target\builds"

rem Links need a privilege on Windows, so "current" may be a file that names the build.
set "stamp="
if exist "%builds%\current\stamp" (
  set "stamp=current"
) else if exist "%builds%\current" (
  set /p stamp=<"%builds%\current"
)
if "%stamp%"=="" (
  if "%~1"=="hook" exit /b 0
  call :build || exit /b 1
)
set "build=%builds%\%stamp%"

set "java=java"
if exist "%JAVA_HOME%\bin\java.exe" set "java=%JAVA_HOME%\bin\java.exe"
if exist "%build%\runtime\bin\java.exe" set "java=%build%\runtime\bin\java.exe"

rem Options meant for other programs are kept from Java. The client hands them on to the command.
set "RECOLLECT_SAVED_JAVA_TOOL_OPTIONS=%JAVA_TOOL_OPTIONS%"
set "RECOLLECT_SAVED_JDK_JAVA_OPTIONS=%JDK_JAVA_OPTIONS%"
set "RECOLLECT_SAVED__JAVA_OPTIONS=%_JAVA_OPTIONS%"
set "JAVA_TOOL_OPTIONS="
set "JDK_JAVA_OPTIONS="
set "_JAVA_OPTIONS="

rem For client/WindowsArguments.java. Quotes around this would undo those of the arguments.
set RECOLLECT_WINDOWS_ARGUMENTS=%*

"%java%" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xmx256m -Xlog:disable "-Drecollect.launcher=%~f0" "-Drecollect.builds=%builds%" -cp "%build%\recollect-client.jar" dev.recollect.frontend.client.Client %*
exit /b %errorlevel%

:build
echo recollect: building (the first time takes a minute or two) 1>&2
set "stamp=windows"
call mvn -B -q -f "%~dp0pom.xml" -Dmaven.test.skip=true "-Dbuild.folder=%builds%\%stamp%" package 1>&2
if errorlevel 1 (
  echo recollect: the build failed; it needs Maven on PATH, and JDK 25 in JAVA_HOME 1>&2
  exit /b 1
)
>"%builds%\current" echo %stamp%
exit /b 0
