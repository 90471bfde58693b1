// Process-wide settings that every tool wants.
#pragma once

namespace lanewise::cli {

/// Turns core dumps off, keeps files from taking the place of a closed standard stream, and has fatal signals
/// remove temporary files and restore the terminal.
void prepare_process();

/// Turns a terminal's echo off for as long as it lives. One may exist at a time.
class EchoOff {
public:
    explicit EchoOff(int terminal);
    EchoOff(const EchoOff&) = delete;
    EchoOff& operator=(const EchoOff&) = delete;
    ~EchoOff();
};

}  // namespace lanewise::cli
