find_package(Catch2 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

set(data ${CMAKE_CURRENT_SOURCE_DIR}/data)
add_compile_definitions(LANEWISE_TEST_DATA="${data}" LANEWISE_SANITIZED=$<IF:$<BOOL:${LANEWISE_SANITIZE}>,true,false>)

# ASan shows where UBSan has trapped. Whole stacks for every allocation would cost a tenth of the time.
set(asan handle_sigill=1:malloc_context_size=2)

# A test that exits with 77 has skipped. With LANEWISE_NO_SKIP set, only a missing CPU feature may cause that.
function(lanewise_test name)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1800 PROCESSORS 2 ENVIRONMENT ASAN_OPTIONS=${asan})
endfunction()

# ---- The library ----

if(Catch2_VERSION VERSION_GREATER_EQUAL 3 OR (TARGET Catch2::Catch2WithMain AND NOT CMAKE_CROSSCOMPILING))
    set(catch_main Catch2::Catch2WithMain)
else()
    # Version 2 may come as headers only, or with a library for another CPU.
    set(catch_main catch_main)
    file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
    add_library(catch_main STATIC ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
    target_compile_options(catch_main PRIVATE -O0)
    target_link_libraries(catch_main PUBLIC Catch2::Catch2)
endif()

add_library(lanewise_reference STATIC support/hash256_reference.cpp support/reference.cpp)
set_property(SOURCE support/hash256_reference.cpp support/reference.cpp PROPERTY COMPILE_OPTIONS -O3 -fno-sanitize=all)
target_include_directories(lanewise_reference PUBLIC .)
target_link_libraries(lanewise_reference PUBLIC lanewise_core)
if(TARGET lanewise_avx2)
    target_sources(lanewise_reference PRIVATE support/wide_engines.cpp)
    set_source_files_properties(support/wide_engines.cpp PROPERTIES
        COMPILE_OPTIONS "-O1;-mavx2;-maes;-mpclmul" INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/asm)
endif()

add_executable(lanewise-tests
    analysis/audit_test.cpp
    analysis/bada55_test.cpp
    analysis/factor_test.cpp
    analysis/nfs_test.cpp
    analysis/rho_binary_test.cpp
    analysis/rho_points_test.cpp
    analysis/rho_test.cpp
    analysis/equihash_test.cpp
    analysis/fsb_test.cpp
    analysis/wagner_test.cpp
    analysis/xl_algebra_test.cpp
    analysis/xl_solver_test.cpp
    analysis/xl_tasks_test.cpp
    arith/arith_test.cpp
    arith/batch_test.cpp
    arith/primes_test.cpp
    base/base_test.cpp
    crypto/aes_test.cpp
    crypto/age_test.cpp
    crypto/auth256_test.cpp
    crypto/bike_test.cpp
    crypto/cfs_test.cpp
    crypto/curve25519_arithmetic_test.cpp
    crypto/curve25519_test.cpp
    crypto/limb_bounds_test.cpp
    crypto/mcbits_paper_test.cpp
    crypto/mcbits_test.cpp
    crypto/mceliece_batch_test.cpp
    crypto/mceliece_test.cpp
    crypto/mlkem_test.cpp
    crypto/ot_test.cpp
    crypto/pairing_bounds_test.cpp
    crypto/pairing_test.cpp
    crypto/quasi_cyclic_test.cpp
    crypto/symmetric_test.cpp
    cuda/factor_test.cpp
    cuda/walk_test.cpp
    curves/curves_test.cpp
    io/encodings_test.cpp
    io/files_test.cpp
    support/attempts.cpp
    support/memory.cpp
    support/testing.cpp
    support/walks.cpp
)
# The time of a run goes to the library and the reference, so optimising the tests would only slow the build.
target_compile_options(lanewise-tests PRIVATE -O0)
target_compile_definitions(lanewise-tests PRIVATE LANEWISE_EMIT_INLINES)
target_include_directories(lanewise-tests PRIVATE . ${PROJECT_SOURCE_DIR}/asm)  # cmd/ has a support/ too.
# The FPGA's host has no kernel, and needs the code of three tools, which a cross build is spared.
if(NOT CMAKE_CROSSCOMPILING)
    target_sources(lanewise-tests PRIVATE analysis/fpga_test.cpp)
    set_source_files_properties(analysis/fpga_test.cpp PROPERTIES
        COMPILE_DEFINITIONS LANEWISE_VERILATOR=$<BOOL:${LANEWISE_VERILATOR}> SKIP_PRECOMPILE_HEADERS ON)
    target_link_libraries(lanewise-tests PRIVATE lanewise_fpga_tool)
    lanewise_test(unit-fpga lanewise-tests [fpga]~[vectors])
endif()
lanewise_join(lanewise-tests)  # So a file that defines helpers takes a namespace of its own.
target_precompile_headers(lanewise-tests PRIVATE support/testing.hpp)
target_link_libraries(lanewise-tests PRIVATE lanewise_reference lanewise_raw_tools lanewise_gpu ${catch_main} OpenSSL::Crypto)
# The linker keeps the first copy of a template. That must be the library's, and not a test's unoptimised one.
target_link_options(lanewise-tests PRIVATE LINKER:--whole-archive,$<TARGET_FILE:lanewise>,--no-whole-archive)

foreach(tag IN ITEMS base arith io symmetric mlkem mcbits mceliece batch paper cfs quasi-cyclic bike age primes
                     curves audit factor cuda aes auth256 rho binary curve25519 bounds ot pairing pairing-bounds xl
                     fsb equihash wagner bada55)
    lanewise_test(unit-${tag} lanewise-tests [${tag}]~[vectors])
endforeach()

# Known answers, and at least one test of each kernel, in the time that an emulator allows.
if(CMAKE_CROSSCOMPILING)
    foreach(tag IN ITEMS emulated smoke arith symmetric mlkem paper quasi-cyclic primes aes auth256 curve25519 fsb)
        lanewise_test(emulated-${tag} lanewise-tests [${tag}]~[vectors])
    endforeach()
endif()

# The gates of a bitsliced product must stay below 13,000.
if(NOT LANEWISE_NATIVE_BUILD)
    add_test(NAME koblitz-gates COMMAND write-koblitz)
    set_tests_properties(koblitz-gates PROPERTIES PASS_REGULAR_EXPRESSION
        "product, to the polynomial basis +12[0-9][0-9][0-9] .*product, to the normal basis +12[0-9][0-9][0-9] ")
endif()

# ---- The tools, and the shape of the code ----

# In a cross build, the tests find scripts that start the emulator.
if(CMAKE_CROSSCOMPILING_EMULATOR)
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
    get_property(tools GLOBAL PROPERTY lanewise_tools)
    foreach(tool IN LISTS tools)
        file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/emulated/${tool}
             CONTENT "#!/bin/sh\nexec ${emulator} '$<TARGET_FILE:${tool}>' \"$@\"\n"
             FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    endforeach()
endif()

function(lanewise_python_test name module)
    lanewise_test(${name} ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py ${module})
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT
        LANEWISE_BUILD=${PROJECT_BINARY_DIR} LANEWISE_SANITIZED=$<BOOL:${LANEWISE_SANITIZE}>)
endfunction()

foreach(name IN ITEMS files bike_files keys faults terminal stock_age kem seal cfs qcbits_kem failure_rate bench
                      curvegen curve_exchange curve_audit nfs nfs_follow nfs_factor auth256 ct_aes ecdlp
                      ecdlp_binary ecdlp_runs ecdlp_study sandy2x sandy2x_batch ot pairing xl xl_runs fsb_hash equihash
                      wagner wagner_runs bada55 bada55_runs fpga fpga_plan completion manual vectors
                      common_flags hardships saved_text)
    lanewise_python_test(cli-${name} cli.test_${name})
endforeach()
# These run no code of this build.
if(NOT LANEWISE_SANITIZE)
    foreach(name IN ITEMS units device vectors synthesis)
        lanewise_python_test(hdl-${name} hdl.test_${name})
    endforeach()
endif()
lanewise_python_test(structure-docs structure.test_docs)
lanewise_python_test(structure-includes structure.test_includes)
if(TARGET lanewise_avx2 OR TARGET lanewise_neon)
    lanewise_python_test(structure-objects structure.test_objects)
endif()

if(LANEWISE_FUZZ)
    add_executable(lanewise-fuzz fuzz/fuzz.cpp fuzz/mutate.cpp)
    set_property(SOURCE fuzz/fuzz.cpp APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
    target_link_options(lanewise-fuzz PRIVATE -fsanitize=fuzzer)
    target_link_libraries(lanewise-fuzz PRIVATE lanewise_bench lanewise_curve_tools lanewise_nfs_tool
                          lanewise_symmetric_tools lanewise_rho_tool lanewise_curve25519_tools lanewise_pairing_tool
                          lanewise_wagner_tool lanewise_fpga_tool)
    foreach(target IN ITEMS file stanza armor base64 key-data plugin-recipient plugin-identity recipients
                            identities seed results sealed cfs-key cfs-signature bike qcbits curve curve-der
                            curve-key seed-message certificate job survivors text checkpoint tag-list instance
                            points key25519 request choices ot-hello ot-sealed hex-lines mq xl-checkpoint
                            equihash wagner-checkpoint columns vulnerability cells)
        set(corpus ${CMAKE_CURRENT_BINARY_DIR}/corpus/${target})
        file(MAKE_DIRECTORY ${corpus})
        # libFuzzer ends with 77 if it finds a fault, so that must not mean a skip here.
        add_test(NAME fuzz-${target} COMMAND lanewise-fuzz -seed=1 -runs=5000 -max_len=12000
                 ${corpus} ${data} ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds)
        set_property(TEST fuzz-${target} PROPERTY PROCESSORS 2)
        set_property(TEST fuzz-${target} PROPERTY ENVIRONMENT ASAN_OPTIONS=${asan} LANEWISE_FUZZ_TARGET=${target})
    endforeach()
else()
    # It is still compiled, so that compilers and linters see it.
    add_library(lanewise_fuzz_targets OBJECT fuzz/fuzz.cpp fuzz/mutate.cpp)
    target_compile_options(lanewise_fuzz_targets PRIVATE -O0)
    target_link_libraries(lanewise_fuzz_targets PRIVATE lanewise_bench)
endif()

# Neither Valgrind nor qemu can run a sanitized program.
if(NOT LANEWISE_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    find_program(VALGRIND valgrind REQUIRED)
    add_executable(lanewise-ct ct/constant_time.cpp ct/single_step.cpp ct/timing.cpp)
    target_link_libraries(lanewise-ct PRIVATE lanewise_reference)
    if(LANEWISE_WATCH_DIVISIONS)
        lanewise_test(ct-divisions ${VALGRIND} -q $<TARGET_FILE:lanewise-ct> divisions)
    endif()
    # Generated circuits must write all of their outputs, which no comparison can show if memory happens to be zero.
    lanewise_test(memory-binary ${VALGRIND} -q --error-exitcode=1 $<TARGET_FILE:lanewise-tests> [slices])
    # Only the constant-time check may poison what is random.
    lanewise_test(memory-random ${VALGRIND} -q --error-exitcode=1 $<TARGET_FILE:sandy2x> keygen --type ed25519)
    set(modes control portable)
    foreach(backend IN ITEMS avx2 neon)
        if(TARGET lanewise_${backend})
            list(APPEND modes ${backend})
        endif()
    endforeach()
    foreach(mode IN LISTS modes)
        lanewise_test(ct-${mode} ${VALGRIND} -q $<TARGET_FILE:lanewise-ct> ${mode})
    endforeach()
    if(TARGET lanewise_avx2)
        lanewise_test(ct-steps lanewise-ct steps)
        lanewise_python_test(cli-old_cpus cli.test_old_cpus)
    endif()
endif()

# A test takes two of the slots that scripts/common.sh gives out. These mostly wait, and so fit in the odd one.
set_property(TEST cli-wagner_runs cli-hardships cli-ot cli-terminal cli-ecdlp_runs cli-xl_runs cli-nfs_follow
             PROPERTY PROCESSORS 1)

# The longest start first, so that no core waits for them at the end.
foreach(name IN ITEMS unit-rho unit-cfs cli-ecdlp_study cli-vectors cli-wagner_runs hdl-synthesis ct-portable
                      ct-avx2)
    if(TEST ${name})
        set_property(TEST ${name} PROPERTY COST 1000)
    endif()
endforeach()
