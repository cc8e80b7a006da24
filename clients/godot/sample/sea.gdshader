// Flat water, shaded with waves that fade in the distance.
shader_type spatial;
render_mode unshaded;

varying vec3 world;

void vertex() {
	world = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
}

void fragment() {
	vec3 to_camera = CAMERA_POSITION_WORLD - world;
	vec2 point = world.xz / 30.0;
	float waves = 0.0;
	for (int octave = 0; octave < 5; octave++) {
		float sharpness = 1.0 - smoothstep(0.5, 3.0, length(fwidth(point)));
		waves += sharpness * sin(point.x + TIME + 1.7 * sin(0.6 * point.y + waves));
		point = mat2(vec2(1.4, 1.1), vec2(-1.1, 1.4)) * point;
	}
	float reflection = pow(1.0 - normalize(to_camera).y, 5.0) * 0.6 + 0.03 * waves;
	ALBEDO = mix(vec3(0.05, 0.22, 0.34), vec3(0.36, 0.55, 0.7), reflection);
}
