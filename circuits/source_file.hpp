// The main of a program that the build runs to write a source file.
#pragma once

#include <fstream>
#include <iostream>

namespace lanewise {

/// Calls `write` with the file that the first argument names, and returns an exit status.
template <class Write>
int write_source_file(int argc, char** argv, Write write) {
    try {
        std::ofstream out(argc >= 2 ? argv[1] : "");
        write(out);
        out.close();
        return out ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

}  // namespace lanewise
