#include "files/tools.hpp"

int main(int argc, char** argv) {
    return lanewise::cli::keygen_main(argc, argv, lanewise::cli::qcbits_tools());
}
