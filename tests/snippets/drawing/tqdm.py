from tqdm import tqdm
print(*tqdm('done', desc='searching'), sep='')
