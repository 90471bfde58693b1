# Verilator is on by itself where it is found. It turns hdl/ into one simulation for each design in the list.
set(LANEWISE_FPGA_DESIGNS "32-4-2-10-16;64-4-1-12-24;131-15-1-14-30" CACHE STRING
    "What ecdlp-fpga simulates: a list of K-U-CORES-LOG_R-D")

if(NOT DEFINED LANEWISE_VERILATOR OR LANEWISE_VERILATOR)
    find_package(verilator 5 QUIET HINTS $ENV{VERILATOR_ROOT})
    if(verilator_FOUND)
        set(LANEWISE_VERILATOR ON CACHE BOOL "Let ecdlp-fpga simulate its design")
    elseif(LANEWISE_VERILATOR)
        message(FATAL_ERROR "LANEWISE_VERILATOR needs Verilator 5, such as Debian's verilator")
    endif()
endif()

# Gives the target a header, models.hpp, whose type Models lists the simulations. There may be none.
function(lanewise_link_models target)
    set(includes "")
    set(models "")
    if(LANEWISE_VERILATOR AND LANEWISE_FPGA_DESIGNS)
        file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/hdl/*.v ${PROJECT_SOURCE_DIR}/hdl/*.vh)
        # The names of Verilator's files depend on the Verilog, so a change to that must configure again.
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
        set(digest "")
        foreach(source IN LISTS sources)
            file(READ ${source} text)
            string(MD5 digest "${digest}${text}")
        endforeach()

        add_library(lanewise_models STATIC)
        target_compile_options(lanewise_models PRIVATE -w -fno-sanitize=all -g0 -O0)
        set_property(TARGET lanewise_models PROPERTY UNITY_BUILD ON)  # For those files that get no flags below.
        set_property(TARGET lanewise_models PROPERTY UNITY_BUILD_BATCH_SIZE 0)
        set(designs ${LANEWISE_FPGA_DESIGNS})
        list(REMOVE_DUPLICATES designs)
        foreach(design IN LISTS designs)
            set(n "([1-9][0-9]*)")
            if(NOT design MATCHES "^${n}-${n}-${n}-${n}-${n}$")
                message(FATAL_ERROR "LANEWISE_FPGA_DESIGNS takes K-U-CORES-LOG_R-D, not '${design}'")
            endif()
            set(parameters -GK=${CMAKE_MATCH_1} -GU=${CMAKE_MATCH_2} -GCORES=${CMAKE_MATCH_3}
                           -GLOG_R=${CMAKE_MATCH_4} -GD=${CMAKE_MATCH_5})
            string(REPLACE "-" "_" model "Vrho_${design}")
            string(REPLACE "-" ", " numbers ${design})
            verilate(lanewise_models PREFIX ${model} SOURCES ${PROJECT_SOURCE_DIR}/hdl/rho_device.v
                     INCLUDE_DIRS ${PROJECT_SOURCE_DIR}/hdl OPT_FAST -O2 OPT_GLOBAL -O0
                     VERILATOR_ARGS ${parameters} -DDIGEST_${digest} -O3 -Wno-fatal --unroll-count 10000)
            string(APPEND includes "#include \"${model}.h\"\n")
            list(APPEND models "Model<${model}, Design{${numbers}}>")
        endforeach()
        target_include_directories(${target} SYSTEM PRIVATE
                                   $<TARGET_PROPERTY:lanewise_models,INTERFACE_INCLUDE_DIRECTORIES>)
        target_link_libraries(${target} PRIVATE lanewise_models)
    endif()
    list(JOIN models ", " models)
    configure_file(${PROJECT_SOURCE_DIR}/cmd/fpga/models.hpp.in generated/fpga/models.hpp @ONLY)
    target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
