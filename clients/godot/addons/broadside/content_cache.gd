class_name BroadsideContentCache
extends RefCounted
## Keeps the description of a server's ships and shells in files, each named by its hash.

var _folder: String


func _init(folder: String) -> void:
	_folder = folder


static func hash_of(bytes: PackedByteArray) -> String:
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_SHA256)
	if bytes:
		hashing.update(bytes)
	return hashing.finish().hex_encode().left(32)


## Returns no bytes if the file is missing or damaged.
func read(content_hash: String) -> PackedByteArray:
	var path := _folder.path_join(content_hash)
	if content_hash.is_valid_hex_number() and FileAccess.file_exists(path):
		var bytes := FileAccess.get_file_as_bytes(path)
		if hash_of(bytes) == content_hash:
			return bytes
	return PackedByteArray()


## A failure is ignored, since it only means that the content is fetched again next time.
func write(bytes: PackedByteArray) -> void:
	DirAccess.make_dir_recursive_absolute(_folder)
	var file := FileAccess.open(_folder.path_join(hash_of(bytes)), FileAccess.WRITE)
	if file:
		file.store_buffer(bytes)
