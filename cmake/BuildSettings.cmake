# Compiler settings that every target shares.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

if((CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12) OR
   (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16))
    message(FATAL_ERROR "lanewise needs gcc 12 or clang 16; choose one with -DCMAKE_CXX_COMPILER=g++-12")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Otherwise ccache preprocesses each new file twice, and gives up on any that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros
        GLIBC_TUNABLES=glibc.malloc.hugetlb=1 ${CCACHE})  # With huge pages, clang takes a twelfth less time.
endif()

function(add_cxx_options)
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${ARGN}>")
endfunction()

add_cxx_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                # Vectors never cross a boundary between instruction sets, so their ABI does not matter.
                -Wno-psabi
                -fstack-clash-protection)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # Valgrind 3.19 cannot read clang's DWARF 5, and a time stamp in a precompiled header defeats ccache.
    add_cxx_options(-fdebug-default-version=4 "SHELL:-Xclang -fno-pch-timestamp")
endif()
add_link_options(LINKER:--as-needed LINKER:-z,relro LINKER:-z,now)

if(LANEWISE_WERROR)
    add_cxx_options(-Werror)
endif()

if(LANEWISE_WATCH_DIVISIONS)
    add_cxx_options(-Wa,${PROJECT_SOURCE_DIR}/test/ct/watch_divisions.s)
    if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
        add_cxx_options(-fno-integrated-as)
    endif()
endif()

# UBSan's checks keep unrolled Montgomery arithmetic out of registers, and a file then takes over ten minutes to
# compile. These sources keep ASan. Their templates meet UBSan in other files, with other multipliers.
function(lanewise_spare_ubsan)
    if(LANEWISE_SANITIZE AND LANEWISE_SANITIZERS MATCHES undefined)
        set_property(SOURCE ${ARGN} APPEND PROPERTY
            COMPILE_OPTIONS -fno-sanitize=undefined -fno-sanitize-address-use-after-scope -g0)
    endif()
endfunction()

# For code of the tools that mostly moves flags and JSON about, which takes long to optimise.
set(lanewise_light $<IF:$<BOOL:${LANEWISE_SANITIZE}>,-O0,-O1>)

if(LANEWISE_SANITIZE)
    add_cxx_options(-fsanitize=${LANEWISE_SANITIZERS} -fno-sanitize-recover=all -UNDEBUG)
    # Every check stays, but the code compiles in a third less time. That of dynamic types cannot trap.
    if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND LANEWISE_SANITIZERS MATCHES undefined AND NOT LANEWISE_DESCRIBE_FAULTS)
        add_cxx_options(-fsanitize-trap=undefined -fno-sanitize-trap=vptr)
        set(lanewise_kernel_options -g0)
    endif()
    # This one check keeps a kernel's arrays out of registers, which triples its build. ASan still sees every access.
    if(LANEWISE_SANITIZERS MATCHES undefined)
        list(APPEND lanewise_kernel_options -fno-sanitize=pointer-overflow)
    endif()
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${LANEWISE_SANITIZERS})
endif()
