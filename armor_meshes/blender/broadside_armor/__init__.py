"""Makes a Broadside ship of a Blender scene. See docs/blender.md."""

import bpy

from . import operators, panels, settings

bl_info = {
    "name": "Broadside Armor",
    "description": "Make a ship for the Broadside server, and check it",
    "author": "The Broadside authors",
    "version": (1, 1, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > Broadside",
    "category": "Import-Export",
}

CLASSES = (*settings.CLASSES, *operators.CLASSES, *panels.CLASSES)


def register() -> None:
    for each in CLASSES:
        bpy.utils.register_class(each)
    bpy.types.Scene.broadside = bpy.props.PointerProperty(type=settings.ShipFiles)
    bpy.types.WindowManager.broadside = bpy.props.PointerProperty(type=settings.PanelState)


def unregister() -> None:
    del bpy.types.WindowManager.broadside
    del bpy.types.Scene.broadside
    for each in reversed(CLASSES):
        bpy.utils.unregister_class(each)
