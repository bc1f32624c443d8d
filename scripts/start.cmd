@echo off
rem Runs one command of the tools, which cargo builds if they have changed. The other scripts call this.
setlocal DisableDelayedExpansion
set "MIN_STEPS_ROOT=%~dp0.."
set "CARGO_BUILD_TARGET="
set "package=min-steps-tools"
if "%~1"=="bundle" set "package=min-steps-bundler"
cargo run --quiet --profile tools --package %package% --manifest-path "%~dp0Cargo.toml" -- %*
exit /b %errorlevel%
