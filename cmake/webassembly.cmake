# Compiles libraries again with Emscripten. The commands are part of this build, rather than of a
# second one inside it, so that both compilers share one pool of jobs.
find_program(EMXX em++ REQUIRED)

set(ADJUTANT_WASM_FLAGS -Oz CACHE STRING "How the engine's sources are optimized")
set(ADJUTANT_WASM_LINK_FLAGS -O1 CACHE STRING "How the linked engine is optimized")

# Sets `out` to the object files of the LAYERS, but for the sources WITHOUT. As in the native build,
# each folder's sources are compiled as one.
function(adjutant_wasm_objects out)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LAYERS;WITHOUT;OPTIONS")
  # Emscripten turns inlining off at -Os and -Oz, which doubles both the code and the time to make it.
  # The header-only libraries are in /usr/include, which must not hide Emscripten's C library.
  set(compile ${EMXX} -std=c++20 ${ADJUTANT_WASM_FLAGS} -finline-functions -fwasm-exceptions
              -idirafter /usr/include ${arg_OPTIONS})
  if(CCACHE)
    list(PREPEND compile ${CMAKE_COMMAND} -E env EM_COMPILER_WRAPPER=${CCACHE})
  endif()

  foreach(layer ${arg_LAYERS})
    set(target adjutant_${layer})
    get_target_property(sources ${target} SOURCES)
    list(REMOVE_ITEM sources ${arg_WITHOUT})
    set(groups)
    foreach(source ${sources})
      get_source_file_property(group ${source} TARGET_DIRECTORY ${target} UNITY_GROUP)
      list(APPEND groups ${group})
      get_source_file_property(own_folders ${source} TARGET_DIRECTORY ${target} INCLUDE_DIRECTORIES)
      if(own_folders)
        list(TRANSFORM own_folders PREPEND -I)
        list(APPEND options_${group} ${own_folders})
      endif()
      string(APPEND includes_${group} "#include \"${source}\"\n")
    endforeach()
    list(REMOVE_DUPLICATES groups)

    set(folders "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,EXCLUDE,^/usr/include/?$>")
    foreach(group ${groups})
      set(unit ${CMAKE_CURRENT_BINARY_DIR}/wasm/${group})
      file(CONFIGURE OUTPUT ${unit}.cxx CONTENT "${includes_${group}}" @ONLY)
      add_custom_command(OUTPUT ${unit}.o
                         COMMAND ${compile} "-I$<JOIN:${folders},;-I>" ${options_${group}}
                                 -MD -MF ${unit}.d -c ${unit}.cxx -o ${unit}.o
                         DEPENDS ${unit}.cxx
                         DEPFILE ${unit}.d
                         COMMENT "Compiling ${group} to WebAssembly"
                         COMMAND_EXPAND_LISTS VERBATIM)
      list(APPEND objects ${unit}.o)
    endforeach()
  endforeach()
  set(${out} ${objects} PARENT_SCOPE)
endfunction()
