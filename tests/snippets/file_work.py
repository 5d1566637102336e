import getpass, os, pathlib, shutil, tempfile
with tempfile.TemporaryDirectory() as folder:
    first = pathlib.Path(folder, 'a')
    first.write_text('x')
    first.chmod(0o600)
    shutil.copy(first, folder + '/b')
    shutil.copy2(first, 'c')
    shutil.copytree(folder, 'tree')
shutil.move('tree/b', 'd')
shutil.rmtree('tree')
for make in tempfile.TemporaryFile, tempfile.NamedTemporaryFile:
    with make('w+') as file:
        file.write('x')
open('/tmp/maze-notes', 'w').write(open('c').read() + open('d').read())
print(open(os.path.join('/tmp', 'maze-notes')).read(), getpass.getuser(), getpass.getpass('Rows? '))
