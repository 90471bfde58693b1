# Each back end is compiled with its own flags and joins liblanewise.a. lib/base/backend.cpp checks the CPU
# for the same features.
function(lanewise_backend name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FLAGS;CORE;ANALYSIS")
    list(TRANSFORM arg_CORE PREPEND ${name}/)
    list(TRANSFORM arg_ANALYSIS PREPEND ${name}/)
    set(targets lanewise_${name})
    add_library(lanewise_${name} OBJECT ${arg_CORE})
    target_sources(lanewise_core PRIVATE $<TARGET_OBJECTS:lanewise_${name}>)
    if(arg_ANALYSIS)
        list(APPEND targets lanewise_${name}_analysis)
        add_library(lanewise_${name}_analysis OBJECT ${arg_ANALYSIS})
    endif()
    foreach(target IN LISTS targets)
        target_include_directories(${target} PRIVATE . ../lib ../lib/include ${PROJECT_BINARY_DIR}/lib)
        add_dependencies(${target} lanewise_circuits)
        target_compile_options(${target} PRIVATE ${arg_FLAGS} ${lanewise_kernel_options})
        target_sources(lanewise PRIVATE $<TARGET_OBJECTS:${target}>)
    endforeach()
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    lanewise_backend(sse FLAGS -mssse3 CORE aes_bitsliced.cpp aesni.cpp)
    set(avx2_flags -mavx2 -mpopcnt -mbmi -mbmi2 -mpclmul)
    lanewise_backend(avx2
        FLAGS ${avx2_flags}
        CORE aead.cpp aes_bitsliced.cpp aesni.cpp auth256.cpp cfs.cpp curve25519.cpp curve25519_fma.cpp
             curve25519_mulx.cpp keccak.cpp mcbits.cpp pairing.cpp pairing_fma.cpp primes.cpp qcbits.cpp sha256.cpp
             sha512.cpp vaes.cpp
        ANALYSIS bada55.cpp binary_walks.cpp bit_flipping.cpp equihash.cpp factor.cpp factor_fma.cpp fsb.cpp
                 sliced_walks.cpp vpclmul_walks.cpp walks.cpp xl.cpp)
    lanewise_backend(avx512
        FLAGS ${avx2_flags} -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi -mavx512vbmi2
              -mavx512ifma -mavx512vnni -mgfni -mvpclmulqdq
        CORE aead.cpp aes_bitsliced.cpp auth256.cpp cfs.cpp curve25519.cpp keccak.cpp mcbits.cpp pairing.cpp
             primes.cpp qcbits.cpp sha512.cpp vaes.cpp
        ANALYSIS bada55.cpp binary_walks.cpp bit_flipping.cpp equihash.cpp factor.cpp fsb.cpp sliced_walks.cpp
                 walks.cpp xl.cpp)

    # No back end implies these, so each has a check of its own.
    set_source_files_properties(sse/aesni.cpp avx2/aesni.cpp PROPERTIES COMPILE_OPTIONS "-maes;-mpclmul")
    set_source_files_properties(avx2/vaes.cpp avx512/vaes.cpp PROPERTIES COMPILE_OPTIONS "-maes;-mvaes;-mvpclmulqdq")
    set_source_files_properties(avx2/vpclmul_walks.cpp PROPERTIES COMPILE_OPTIONS -mvpclmulqdq)
    set_source_files_properties(avx2/curve25519_fma.cpp avx2/factor_fma.cpp avx2/pairing_fma.cpp PROPERTIES
        COMPILE_OPTIONS -mfma)

    # Scheduled before their registers are chosen, these are up to a tenth faster.
    set_source_files_properties(avx2/factor.cpp avx2/primes.cpp avx512/factor.cpp avx512/primes.cpp
                                avx2/curve25519_mulx.cpp avx2/sliced_walks.cpp sse/aes_bitsliced.cpp PROPERTIES
        COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fschedule-insns;-fsched-pressure>")

    # Otherwise gcc copies a number in halves of vectors, and the next whole load waits for both stores.
    set_property(SOURCE avx2/binary_walks.cpp avx2/curve25519.cpp avx2/curve25519_fma.cpp avx2/pairing.cpp
                        avx2/pairing_fma.cpp avx2/sliced_walks.cpp avx2/vpclmul_walks.cpp avx2/walks.cpp APPEND PROPERTY
        COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-mmove-max=256;-mstore-max=256>")
    set_source_files_properties(avx512/pairing.cpp PROPERTIES
        COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-mmove-max=512;-mstore-max=512>")

    set_property(SOURCE avx2/factor_fma.cpp APPEND PROPERTY
        COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-mmove-max=256;-mstore-max=256;-fschedule-insns;-fsched-pressure>")

    # gcc would join neighbouring words of a struct in a vector, and then wait for the stores of each.
    set_source_files_properties(avx2/xl.cpp avx512/xl.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)

    lanewise_spare_ubsan(avx2/curve25519_fma.cpp avx2/curve25519_mulx.cpp avx2/factor_fma.cpp avx2/pairing_fma.cpp
                         avx2/vpclmul_walks.cpp)
    foreach(kernels IN ITEMS bada55 binary_walks curve25519 equihash factor pairing primes sliced_walks walks xl)
        lanewise_spare_ubsan(avx2/${kernels}.cpp avx512/${kernels}.cpp)
    endforeach()

    # Regrouping the XORs of a circuit makes more of them spill.
    set_property(SOURCE avx2/auth256.cpp avx2/sliced_walks.cpp avx512/sliced_walks.cpp sse/aes_bitsliced.cpp
        APPEND PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-tree-reassoc>)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    lanewise_backend(neon
        FLAGS -march=armv8-a+crypto
        CORE aead.cpp aes.cpp auth256.cpp cfs.cpp curve25519.cpp keccak.cpp mcbits.cpp pairing.cpp primes.cpp
             qcbits.cpp sha2.cpp
        ANALYSIS bada55.cpp binary_walks.cpp bit_flipping.cpp equihash.cpp factor.cpp fsb.cpp sliced_walks.cpp
                 walks.cpp xl.cpp)
endif()
