// The file encryption tools. A family of keys gives them their names and their default set, and nothing else.
#pragma once

#include <string>

namespace lanewise::cli {

struct FileTools {
    std::string family;
    std::string default_set;
};

inline FileTools mcbits_tools() {
    return {"mcbits", "mceliece6688128"};
}

inline FileTools qcbits_tools() {
    return {"qcbits", "bikel3"};
}

int keygen_main(int argc, char** argv, const FileTools& tools);
int encrypt_main(int argc, char** argv, const FileTools& tools);
int decrypt_main(int argc, char** argv, const FileTools& tools);
int plugin_main(int argc, char** argv, const FileTools& tools);

}  // namespace lanewise::cli
