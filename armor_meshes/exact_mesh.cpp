#include "armor_meshes/exact_mesh.hpp"
